from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('task', models.CharField(help_text='A key of the setting JOB_TASKS.', max_length=40)),
                ('subject', models.TextField(blank=True, help_text='What it works on, for others to find it by.')),
                ('arguments', models.JSONField(null=True)),
                ('priority', models.IntegerField(default=0, help_text='The highest goes first.')),
                ('status', models.CharField(choices=[('queued', 'Queued'), ('running', 'Running'), ('done', 'Done'), ('stopped', 'Stopped')], db_index=True, default='queued', max_length=10)),
                ('claim', models.CharField(blank=True, help_text='New for each attempt.', max_length=32)),
                ('attempts', models.IntegerField(default=0)),
                ('heartbeat', models.DateTimeField(null=True)),
                ('outcome', models.JSONField(null=True)),
            ],
        ),
    ]
