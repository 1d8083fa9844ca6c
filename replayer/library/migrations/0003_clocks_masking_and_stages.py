from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('library', '0002_explanation_names'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='hour',
            name='analysis_version',
        ),
        migrations.RemoveField(
            model_name='transcript',
            name='fingerprints',
        ),
        migrations.AddField(
            model_name='agent',
            name='former_names',
            field=models.JSONField(default=list, help_text='Old links use these.'),
        ),
        migrations.AddField(
            model_name='agent',
            name='title',
            field=models.CharField(blank=True, help_text='As its files spell its name.', max_length=100),
        ),
        migrations.AddField(
            model_name='hour',
            name='clock_points',
            field=models.JSONField(default=list, help_text='Empty if the clocks kept step.'),
        ),
        migrations.AddField(
            model_name='hour',
            name='hub_hash',
            field=models.TextField(blank=True, help_text='Its hub folder, and a hash of the files there.'),
        ),
        migrations.AddField(
            model_name='hour',
            name='masking_version',
            field=models.IntegerField(db_index=True, default=0, help_text='0 again once its owner has chosen more text to mask.'),
        ),
        migrations.AddField(
            model_name='hour',
            name='messages_sent',
            field=models.IntegerField(default=0, help_text='Its own part of the chat.'),
        ),
        migrations.AddField(
            model_name='hour',
            name='player_name',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='hour',
            name='stage_versions',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='run',
            name='chosen_texts',
            field=models.JSONField(default=list, editable=False, help_text='To mask, as digests.'),
        ),
        migrations.AddField(
            model_name='transcript',
            name='places',
            field=models.JSONField(help_text='Of each entry id; null while they are equal.', null=True),
        ),
        migrations.AddField(
            model_name='transcript',
            name='reader_version',
            field=models.IntegerField(default=0),
        ),
    ]
