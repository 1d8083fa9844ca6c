import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('ingest', '0002_sighting'),
        ('uploads', '0002_take_over_uploads'),
        ('library', '0003_clocks_masking_and_stages'),
    ]

    operations = [
        migrations.CreateModel(
            name='Deletion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(help_text='Of `RUN`, `RUN/AGENT` or `RUN/AGENT/HOUR`.', max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='FormerAddress',
            fields=[
                ('digest', models.CharField(help_text="As a Deletion's.", max_length=64, primary_key=True, serialize=False)),
                ('hour', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_addresses', to='library.hour')),
            ],
        ),
        migrations.DeleteModel(
            name='Job',
        ),
        migrations.DeleteModel(
            name='UploadFile',
        ),
        migrations.DeleteModel(
            name='Upload',
        ),
    ]
